"""Turns a file of subtitles into the one format that browsers read. Call it through `decoding.in_child`."""

import re
from pathlib import Path

import chardet
import pysubs2


def converted(file: Path) -> str:
    content = file.read_bytes()
    encoding = chardet.detect(content, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    text = content.decode(encoding or "utf-8", errors="replace")
    text = re.sub(r"\r+\n?", "\n", text)
    if text.startswith("WEBVTT"):
        return text
    format = "srt" if file.suffix.lower() == ".srt" else None  # The others say what they are.
    return pysubs2.SSAFile.from_string(text, format).to_string("vtt")
