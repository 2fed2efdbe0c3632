"""Our completions, in the shape that IPython takes from version 8.6."""

from typing import Any

from IPython.core.completer import CompletionContext, SimpleCompletion, SimpleMatcherResult, context_matcher
from IPython.core.getipython import get_ipython


@context_matcher(identifier="combatkit")  # type: ignore[untyped-decorator]
def complete(context: CompletionContext) -> SimpleMatcherResult:
    from combatkit.notebook.completion import completions

    before = context.full_text.split("\n")[: context.cursor_line]
    shell: Any = get_ipython()
    found = completions(before, context.text_until_cursor, shell.user_ns)
    if found is None:
        return {"completions": [], "suppress": False}
    fragment, texts = found
    offered = [SimpleCompletion(text, type="keyword") for text in texts]
    return {"completions": offered, "suppress": True, "matched_fragment": fragment, "ordered": True}
