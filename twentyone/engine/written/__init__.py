"""The rules as people write and read them: as TOML, in files, and in words."""
