from dialogue.core.effects import Say
from dialogue.core.pictures import Bar, Bars
from dialogue.core.replies import Button, Reply


def say(text="", *labels, picture=None, attachment=None, **how):
    """Each label's button has that label as its action."""
    buttons = tuple((Button(label=label, action=label),) for label in labels)
    return Say(Reply(text=text, buttons=buttons, picture=picture, attachment=attachment), **how)


def bars(title="Mastery"):
    return Bars(title=title, rows=(Bar(name="Debt", value=0.5, shown="50%"),))
