"""An event in, whole sentences out, in the table's language. Nothing else builds one."""
