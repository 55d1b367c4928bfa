"""Bodies and headers for `letter`."""

AS_HTML = "Content-Type: text/html; charset=utf-8\n"


def parts(kind, *bodies):
    text = "".join(f"--edge\n{body}\n" for body in bodies)
    return f"{text}--edge--\n", f'Content-Type: multipart/{kind}; boundary="edge"\n'
