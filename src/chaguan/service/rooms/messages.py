"""The bodies of a room's requests. Members, rules, seasons and payments are named by number."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from chaguan.club.room.state import SharedLink
from chaguan.service.tables.messages import NewTable
from chaguan.service.wire import Body


class NewRoom(Body):
    title: str
    name: str
    """The keeper's own."""


class Invite(Body):
    invite: str


class JoinRoom(Invite):
    name: str


class WantedLink(Body):
    link: SharedLink


class RenameRoom(Body):
    do: Literal["rename-room"]
    title: str


class WithdrawLink(WantedLink):
    do: Literal["withdraw-link"]


class AddMember(Body):
    """Adds somebody who has no phone, and so no link."""

    do: Literal["add-member"]
    name: str


class RenameMember(Body):
    do: Literal["rename"]
    member: StrictInt
    name: str


class SetRole(Body):
    do: Literal["set-role"]
    member: StrictInt
    role: Literal["keeper", "member"]


class NewLink(Body):
    do: Literal["new-link"]
    member: StrictInt


class Merge(Body):
    do: Literal["merge"]
    member: StrictInt
    into: StrictInt


class Unmerge(Body):
    do: Literal["unmerge"]
    member: StrictInt


class Remove(Body):
    """With the caller's own number, this is leaving."""

    do: Literal["remove"]
    member: StrictInt
    takes_name_off: StrictBool = False


class SaveRules(Body):
    """Adds a set of rules, or replaces the one whose number is `rules`."""

    do: Literal["save-rules"]
    title: str
    table: NewTable
    rules: StrictInt | None = None


class ChooseRules(Body):
    do: Literal["delete-rules", "make-usual"]
    rules: StrictInt


class CloseSeason(Body):
    do: Literal["close-season"]
    season: StrictInt
    title: str = ""
    """The next season's."""


class SetSeason(Body):
    do: Literal["set-season"]
    season: StrictInt
    title: str
    by: Literal["total", "average", "best"]
    best: StrictInt
    minimum: StrictInt


class Pay(Body):
    do: Literal["pay"]
    season: StrictInt
    payer: StrictInt
    payee: StrictInt
    amount: str
    seen: StrictInt
    """The room's version when the debt was shown."""


class Unpay(Body):
    do: Literal["unpay"]
    season: StrictInt
    payment: StrictInt


class DeleteRoom(Body):
    do: Literal["delete"]


MemberChange = AddMember | RenameMember | SetRole | NewLink | Merge | Unmerge | Remove
SettingChange = RenameRoom | WithdrawLink | SaveRules | ChooseRules | CloseSeason | SetSeason
RoomChange = MemberChange | SettingChange | Pay | Unpay | DeleteRoom
AnyRoomChange = Annotated[RoomChange, Field(discriminator="do")]
