"""The `survparity` command. Each command imports what it needs, so that `--help` is instant."""

from parity import commands
from parity.commands.shared import command_group

app = command_group(commands)
