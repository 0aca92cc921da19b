"""Until the linter imports it from basic."""

from snail.ui.basic import ICONS as ICONS
