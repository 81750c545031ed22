"""The web application: its routes, its guard, and how it says no."""

import traceback

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from hotsim.core.errors import HotsimError, StaleError, StorageError
from hotsim.web.guard import Guard
from hotsim.web.rendering import render
from hotsim.web.routes import editor, files, home, play, referee, scenes, seating
from hotsim.web.site import Site

STATUSES = {StaleError: 409, StorageError: 507}
NO_PAGE = "There is no page here. Open the link that hotsim printed, or scan the GM's code."


def create_app(site: Site) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.site = site
    for router in (
        *play.ROUTERS,
        *(m.router for m in (home, scenes, editor, referee, seating, files)),
    ):
        app.include_router(router)
    app.mount("/static", StaticFiles(packages=[("hotsim.web", "static")]))
    for kind in (HotsimError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(Exception, _apologise)
    app.add_middleware(Guard, reach=site.reach)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HotsimError):
        return _answer(request, STATUSES.get(type(error), 400), str(error))
    if isinstance(error, HTTPException) and error.status_code != 404:
        return _answer(request, error.status_code, error.detail)
    return _answer(request, 404, NO_PAGE)


async def _apologise(request: Request, error: Exception) -> Response:
    """The details could hold a secret, so they go to the GM's terminal."""
    traceback.print_exception(error)
    return _answer(request, 500, "That went wrong inside hotsim. Nothing was changed.")


def _answer(request: Request, status: int, message: str) -> Response:
    if request.method == "GET":
        return HTMLResponse(render("error.html", gm=None, message=message), status)
    return JSONResponse({"error": message}, status)
