"""Changes to a cell before it runs, so that magics behave as people expect."""

import ast
import re

_MAGICS = ("roll", "odds", "rules", "drill", "fight", "language")
_NAME = "|".join(_MAGICS)
_CELL_MAGIC = re.compile(r"\s*[%％]{2}fight(?:[^\S\n]+|(?=\n)|$)")
# Both slips keep the number of every later line.
_COMMENTS_ABOVE = re.compile(r"\A((?:[ \t]*(?:#.*)?\n)++)([%％]{2}fight.*\n)")
_ONE_PERCENT = re.compile(
    r"\A[%％]fight(?=\s.*\n\s*+(?!(?:for|if|while|def|class|with|try|match)\b)[^#%=(\n]+[:：][^=\n]*$)",
    re.MULTILINE,
)
# Comments and strings are matched too, so that the text inside them is passed over.
_LINE_MAGIC = re.compile(
    rf"""^(?P<lead>[ \t]*(?:\w+[ \t]*=[ \t]*)?)[%％](?P<name>{_NAME})(?:[^\S\n]+(?P<rest>.*))?$"""
    r'''|#.*|"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+\'''',
    re.MULTILINE,
)


def mend_magics(lines: list[str]) -> list[str]:
    """Accept a Japanese keyboard's `％` and space, a closing `?`, and a fight that starts a little wrong."""
    cell = _ONE_PERCENT.sub("%%fight", _COMMENTS_ABOVE.sub(r"\2\1", "".join(lines)))
    if opening := _CELL_MAGIC.match(cell):
        first, _, body = cell[opening.end() :].partition("\n")
        # IPython refuses an empty body, but with a roster that is a whole fight.
        return [f"%%fight {first}\n", *(body.splitlines(keepends=True) or ["\n"])]
    if cell.lstrip().startswith("%%") or not re.search(f"[%％](?:{_NAME})", cell):
        return lines
    return _LINE_MAGIC.sub(_mended, cell).splitlines(keepends=True)


def _mended(match: re.Match[str]) -> str:
    if not match["name"]:
        return match[0]
    rest = (match["rest"] or "").strip()
    if rest.endswith("?"):
        return f"{match['lead']}get_ipython().run_line_magic({match['name']!r}, {rest!r})"
    # Anything else is left alone: `%roll` at the start of a line can be a remainder in Python.
    plain = re.fullmatch(rf"[^%％]*%{match['name']}(?:[ \t].*)?", match[0])
    return match[0] if plain else f"{match['lead']}%{match['name']} {rest}"


class ShowEveryResult(ast.NodeTransformer):
    """IPython shows only a cell's last value. This shows that of each of our magics, once."""

    def visit_Module(self, node: ast.Module) -> ast.Module:
        for statement in ast.walk(node):
            if (
                isinstance(statement, ast.Expr)
                and statement is not node.body[-1]
                and _is_ours(statement.value)
            ):
                show = ast.parse("__import__('IPython.display').display.display", mode="eval").body
                statement.value = ast.copy_location(ast.Call(show, [statement.value], []), statement)
        return node


def _is_ours(value: ast.expr) -> bool:
    match value:
        case ast.Call(ast.Attribute(attr="run_line_magic"), [ast.Constant(name), _]):
            return name in _MAGICS
    return False
