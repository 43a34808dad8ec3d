"""The pages that start and follow simulations. With its seed, a page's address is its result's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response
from starlette.exceptions import HTTPException

from cardodds.catalogue import Parameter
from cardodds.errors import CardOddsError
from cardodds.web.asking import SIMULATIONS, SimulationOffer
from cardodds.web.pages import chart_of, page
from cardodds.web.reading import Form, Posted, address
from cardodds.web.simulations import Job

_THOUSANDS = re.compile(r"(?<=\d)[, \u00a0\u202f](?=\d{3}(?!\d))")


@dataclass(frozen=True)
class SimulationPage:
    simulation: SimulationOffer
    title: str = "Simulate"
    charts: tuple[str, ...] = ()
    defaults: tuple[tuple[str, str], ...] = ()
    without: tuple[str, ...] = ()  # parameters that can only have their usual values

    @property
    def parameters(self) -> dict[str, Parameter]:
        offered = self.simulation.parameters.items()
        return {name: each for name, each in offered if name not in self.without}

    @property
    def path(self) -> str:
        return f"/simulations{self.simulation.path}"

    def show(self, request: Request) -> Response:
        form = Form(request.query_params.multi_items())
        form.fill(dict(self.defaults))
        try:
            job = self._job(request, form) if form["seed"] else None
        except CardOddsError as error:
            form.refuse(error)
            job = None
        return self._page(request, form, job)

    def act(self, request: Request, posted: Posted) -> Response:
        form, queue = Form(posted.texts), request.app.state.queue
        form["drawn"] = form["drawn"] if form["cancel"] else "true" * (not form["seed"].strip())
        if cancelled := form.pop("cancel", ""):
            queue[cancelled].cancel()
            return RedirectResponse(address(self.path, form.query()), 303)
        try:
            job = queue.start(self.simulation, self._question(form))
        except CardOddsError as error:
            form.refuse(error)
        except HTTPException as full:
            form.refuse(CardOddsError(full.detail))
        else:
            job.page = address(self.path, form.query(seed=str(job.seed)))
            return RedirectResponse(job.page, 303)
        return self._page(request, form, None)

    def chart(self, request: Request) -> Response:
        form = Form(request.query_params.multi_items())
        job = self._job(request, form)
        if not (job and job.result):
            raise HTTPException(404, "Run the simulation first.")
        return chart_of(job.result, form, keep=True)

    def _question(self, form: Form) -> Iterator[tuple[str, str]]:
        counts = (self.simulation.simulation.size, "seed", "evening", "turn-limit")
        for name in self.simulation.parameters:
            if text := form[name].strip():
                yield name, _THOUSANDS.sub("", text) if name in counts else text

    def _job(self, request: Request, form: Form) -> Job | None:
        job: Job | None = request.app.state.queue.find(self.simulation, self._question(form))
        return job

    def _page(self, request: Request, form: Form, job: Job | None) -> Response:
        report = job and job.result and job.result.report()
        tab = self.simulation.path if self.simulation.question.quick else self.path
        others = [each for each in request.app.state.queue.active if each is not job]
        shown: dict[str, Any] = {"view": self, "job": job, "report": report, "others": others}
        return page(request, "simulation.html", form=form, tab=tab, **shown)


_LOOKS: dict[str, dict[str, Any]] = {
    "/acey-deucey/simulate": {"title": "Compare strategies", "charts": ("strategies", "bankroll")},
    "/cribbage/match": {
        "title": "Match two players",
        "defaults": (("first", "fast"), ("second", "greedy"), ("games", "20000")),
    },
    "/cribbage/crib-table": {"title": "Simulate cribs", "without": ("opponent",)},
    "/cribbage/suits": {"title": "Simulate suited throws", "charts": ("parts",)},
    "/best-card": {"title": "Simulate deals"},
}


def routes() -> APIRouter:
    router = APIRouter(include_in_schema=False)
    for path, simulation in SIMULATIONS.items():
        view = SimulationPage(simulation, **_LOOKS.get(path, {}))
        router.add_api_route(view.path, view.show)
        router.add_api_route(view.path, view.act, methods=["POST"])
        router.add_api_route(f"/charts{view.path}", view.chart)
    return router
