"""Reads a Yioop work directory."""
