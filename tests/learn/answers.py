def wrong_answer(question):
    candidates = list(question.options) or [question.answer + 1, question.answer / 2]
    if question.kind == "chance":
        candidates = candidates[1:]
    return next(each for each in candidates if not question.accepts(each))
