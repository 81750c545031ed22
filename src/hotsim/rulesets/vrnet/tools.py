"""Outside play: an avatar's stat block, and securing a node."""

from random import Random
from typing import Annotated, Self

from pydantic import Field, model_validator

from hotsim.core.fields import AsNumber, Count, Id, MisfitError, Model, Modifier
from hotsim.core.ruleset import Tool
from hotsim.core.views import Card, Fact
from hotsim.rulesets.vrnet.avatars import avatar_of, stat_block
from hotsim.rulesets.vrnet.sheet import Character


class AvatarForm(Character):
    id: Id = Field("avatar", description="Not needed here.")
    deck_stats: bool = Field(False, description="HP is Wis × 10, and initiative uses Cha.")


def avatar(form: AvatarForm) -> list[Card]:
    entries = stat_block(avatar_of(form, deck_stats=form.deck_stats), deck_stats=form.deck_stats)
    facts = tuple(Fact(f"{label}: {text}") for label, text in entries)
    status = "destroyed" if form.destroyed else ""
    return [Card(form.id, form.label, "", status, "bad", form.description, facts=facts)]


class SecureForm(Model):
    computer_use: Modifier = Field(description="The total bonus of whoever sets the node up.")
    roll: Annotated[int, Field(ge=1, le=20), AsNumber] | None = Field(
        None, description="The face of their d20. hotsim rolls, if this is left out."
    )
    take_20: bool = Field(
        False, description="Needs a partner to attack the node and find its holes."
    )
    ranks: Count | None = Field(None, description="Their Computer Use ranks, for taking 20.")
    partner_ranks: Count | None = Field(None, description="The partner's, for taking 20.")

    @model_validator(mode="after")
    def _partner_is_good_enough(self) -> Self:
        rule = "Taking 20 needs a partner with at least as many Computer Use ranks."
        if not self.take_20:
            return self
        if self.ranks is None or self.partner_ranks is None:
            raise MisfitError(("take_20",), f"{rule} Give both ranks and partner_ranks.")
        if self.partner_ranks < self.ranks:
            raise MisfitError(("partner_ranks",), f"{rule} Find a better partner, or roll.")
        if self.roll:
            raise MisfitError(("roll",), "Taking 20 needs no roll. Leave one of them out.")
        return self


def secure(form: SecureForm) -> list[Card]:
    face = 20 if form.take_20 else form.roll or Random().randint(1, 20)
    dc = max(0, face + form.computer_use)
    how = "Taking 20 with a partner" if form.take_20 else f"d20 [{face}]"
    lines = (f"{how} {form.computer_use:+} Computer Use", f"In a scene: portal: {{dc: {dc}}}")
    return [Card("portal", f"Portal DC {dc}", facts=tuple(map(Fact, lines)))]


AVATAR = Tool("avatar", "An avatar's stat block, from its user's sheet.", AvatarForm, avatar)
SECURE = Tool("secure", "Secure a node: set its portal DC with Computer Use.", SecureForm, secure)
