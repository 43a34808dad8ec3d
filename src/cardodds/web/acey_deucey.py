"""The Acey Deucey pages that carry something from one tap to the next."""

from dataclasses import replace
from typing import cast
from urllib.parse import parse_qsl, urlencode

from fastapi import Request
from fastapi.responses import Response

from cardodds.acey_deucey.tracking.seating import Seating
from cardodds.acey_deucey.tracking.tracker import QuestionedError, Tracker
from cardodds.errors import CardOddsError
from cardodds.web.analysis import Analysis
from cardodds.web.picking import Picker
from cardodds.web.reading import Form

_USUAL = {name.replace("_", "-"): text for name, text in Seating().texts().items()}
_ENTRIES = ("amount", "typed", "pot-now", "bankroll-now")  # fields that become events


class Tracking(Analysis):
    """A tap is one more event, and a refused one changes nothing.

    The fields for players and rules say how things are now. `start` keeps how they were at the
    first event, and `previous` keeps the whole evening that "Start again" put aside.
    """

    def show(self, request: Request) -> Response:
        form = self._form(request)
        tap, entered = form.pop("tap", ""), Form((name, form.pop(name, "")) for name in _ENTRIES)
        if tap == "restart" and form["events"]:
            form.update(previous=form.query(previous=""), events="")
        elif tap == "undo" and not form["events"] and form["previous"]:
            form, tap = Form(parse_qsl(form["previous"], keep_blank_values=True)), ""
            form.fill(self.defaults)
        if not (form["events"] and form["start"]):
            form["start"] = urlencode({"seat": ""} | {n: form[n] for n in _USUAL if form[n]})
        tracker, sure, question = None, "", ""
        event, field = _event(tap, entered)
        try:
            start = Form(parse_qsl(form["start"]))
            start.update({name: form[name] for name in ("pot", "bankroll", "events")})
            tracker = _as_set(cast(Tracker, self._answer(request, start)), form)
        except CardOddsError as error:
            form.refuse(error)
        if tracker:
            try:
                tracker = _after(tracker, event, form)
            except CardOddsError as error:
                form.refuse(error, field)
                if isinstance(error, QuestionedError) and field != "typed":
                    form.message, form.at_fault, sure = error.question, "amount", error.sure
            form["events"] = start["events"] = " ".join(tracker.events)
            question = start.query()
        if not form["events"]:
            del form["start"]
        kept = entered if form.message else Form()
        return self._page(request, form, tracker, entered=kept, sure=sure, question=question)


def _event(tap: str, entered: Form) -> tuple[str, str]:
    """What happened, and the field to blame if it is refused."""
    if tap == "bet":
        return f"bet:{entered['amount'].strip()}", "amount"
    if tap not in ("", "money", "restart"):
        return tap, "tap"
    amounts = {name: entered[f"{name}-now"].strip() for name in ("pot", "bankroll")}
    if tap == "money":
        return " ".join(f"{name}:{text}" for name, text in amounts.items() if text), "money"
    return entered["typed"], "typed"


def _as_set(tracker: Tracker, form: Form) -> Tracker:
    """Changes with nothing between them make one event, so that typing leaves no trail."""
    settings = {name: form[name].strip() or usual for name, usual in _USUAL.items()}
    try:
        if (changed := tracker.changed(**settings)) is tracker:
            return tracker
        return (
            tracker.undo().changed(**settings) if tracker.events[-1].startswith("set:") else changed
        )
    except CardOddsError as error:
        form.refuse(error)
        return tracker


def _after(tracker: Tracker, event: str, form: Form) -> Tracker:
    """The fields follow an event that changes a setting, or takes a change back."""
    after = tracker.after(event)
    for setting, text in tracker.seating.changes_to(after.seating).items():
        name = setting.replace("_", "-")
        form[name] = "" if text == _USUAL[name] else text
    return after


class Dealing(Analysis):
    """The odds, deal after deal. `was` holds the cards last shown, which own an ace's call."""

    def _pick(self, form: Form) -> Picker:
        was, step = form.pop("was", "").split(), form.pop("next", "")
        if step:
            gone = f"{form['seen']} {' '.join(was)}".strip() if step == "deal" else ""
            stale = ("cards", "ace", "aces", "twos", "left", "cards-left")
            form.update(dict.fromkeys(stale, ""), seen=gone)
        picker = super()._pick(form)
        if picker.held["cards"][: len(was)] != was:
            form["ace"] = ""
        return picker


class RedDog(Analysis):
    def _pick(self, form: Form) -> Picker:
        """With no cards, the question is the house's edge."""
        if form.pop("next", ""):
            form["cards"] = ""
        picker = super()._pick(form)
        return picker if form["cards"] else Picker([replace(self.slots[0], least=0)], form)


KINDS: dict[str, type[Analysis]] = {
    "/acey-deucey/track": Tracking,
    "/acey-deucey/odds": Dealing,
    "/acey-deucey/red-dog": RedDog,
}
