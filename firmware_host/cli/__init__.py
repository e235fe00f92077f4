"""The `popdome` command. Each sub-command's module is imported only when it is run."""
