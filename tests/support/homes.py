"""Puts an operator's own files in a home folder."""


def add_map(home, name, text, encoding="utf-8"):
    (folder := home / "maps" / name).mkdir(parents=True)
    (folder / "map.toml").write_text(text, encoding)


def add_template(home, name, text):
    (file := home / "mail_templates" / name).parent.mkdir(exist_ok=True)
    file.write_text(text, "utf-8")
    return file
