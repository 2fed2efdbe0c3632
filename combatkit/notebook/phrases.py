"""The sentences that the browser shows by itself, which it must have before the kernel is lost."""

from combatkit.messages import current_language, tr


def browser_phrases() -> dict[str, str]:
    return {
        "language": current_language(),
        "busy": tr("The kernel is busy. This form will answer as soon as it is free."),
        "silent": tr("No answer yet. The kernel may be busy, or the link to it lost. Still trying."),
        "cut": tr("The link to the server is lost. This form will carry on when it is back."),
        "stopped": tr(
            "This is only a picture now, since its kernel has stopped. "
            "Run the cells from the top to carry on where you were."
        ),
        "pageStopped": tr("This page has lost its kernel. Reload it to carry on where you were."),
        "reload": tr("Reload"),
        "copyKept": tr("Copy its script"),
        "downloadKept": tr("Download its script"),
        "notKept": tr("This browser will not keep your work. Copy it before you leave the page."),
        "broken": tr("This browser cannot draw the form. A newer one may."),
        "copied": tr("Copied"),
        "noClipboard": tr("The browser kept its clipboard closed. The text is selected, ready to copy."),
        "cellAdded": tr("Added a cell below"),
        "noCell": tr("Copy this into a notebook cell."),
        "noWindow": tr("The browser blocked the window. Allow pop-ups for this page, and try again."),
        "close": tr("Close"),
    }
