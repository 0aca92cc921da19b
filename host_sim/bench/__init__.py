"""`snail bench`: times the firmware on the emulated chip's clock, beside the stock way."""
