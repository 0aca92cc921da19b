"""The commands of `snail`, a file each."""
