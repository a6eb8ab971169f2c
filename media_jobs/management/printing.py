from django.core.management.base import OutputWrapper


def print_line(output: OutputWrapper, line: str) -> None:
    """Write a line, with escapes for whatever the terminal's encoding lacks."""
    encoding = output.encoding or "utf-8"
    output.write(line.encode(encoding, "backslashreplace").decode(encoding))
