"""The routes of the games' calculators, and of what a page needs to share a link."""

from typing import Any

from fastapi import APIRouter, Request

from chaguan.core.calculator import Calculator
from chaguan.server.pages import add_page
from chaguan.server.routes.dependencies import TheService
from chaguan.service.tools import Link, calculators

router = APIRouter(include_in_schema=False)


@router.get("/shared-address")
async def shared_address(request: Request) -> dict[str, str | None]:
    """Return the address at which other devices reach this server, if it is shared."""
    return {"address": request.state.shared_address}


@router.post("/qr-code")
async def qr_code(service: TheService, body: Link) -> dict[str, list[str]]:
    return await service.tools.qr_code(body)


def _add_calculator_routes(calculator: Calculator[Any]) -> None:
    """Add a calculator's page and its answers, under the address that it names."""
    add_page(f"/{calculator.address}", calculator.page)

    @router.post(f"/{calculator.address}/verdict")
    async def calculate(
        service: TheService,
        question: calculator.question_type,  # type: ignore[name-defined]
    ) -> dict[str, Any]:
        return await service.tools.calculate(calculator, question)


for each in calculators():
    _add_calculator_routes(each)
