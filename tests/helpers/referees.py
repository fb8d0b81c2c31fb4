"""The set-up and its campaign, edited as the browser does it."""

from affray.desk.campaigns import fights as campaign_fights
from affray.desk.campaigns.campaign import Campaign
from affray.desk.campaigns.scenarios import written_rules
from affray.desk.encounters.saved import new_encounter
from affray.desk.setup import edits, newcomers
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.view import setup_view
from affray.desk.storage.desk_store import DeskStore
from affray.formats.scenario import gather, read_scenario
from affray.referee.party import players
from affray.session.commands.entries import enter
from affray.session.session import Session

ANA = {"name": "Ana", "side": "Party", "role": "pc", "upp": "8A9987", "skills": "Rifle-2", "weapons": ["Rifle"]}
HOUSE = b"""name = "Our table"
rules = "ct-updated"
armor = ["Duster: Cloth, AV 4"]
[options]
aiming-dm = 3
"""


def campaign_of(scenario, store=None, name="Saturday"):
    """With the PCs and rules of a scenario, or of the example with that name."""
    scenario = read_scenario(scenario) if isinstance(scenario, str) else scenario
    fight = gather(scenario)
    rules = written_rules(scenario, None, fight)
    return Campaign.found(store or DeskStore(None), name, fight.rules, players(fight.roster()), rules)


class Referee:
    def __init__(self, folder=None, shelf=None):
        self.shelf = shelf or DeskStore(folder)
        self.encounter = next((saved.id for saved in self.shelf.encounters()), 0) or new_encounter(self.shelf)

    def do(self, *changes):
        for change in changes:
            edits.edit(self.shelf, self.encounter, self.latest.version, change)
        return self

    def retrace(self, *, back):
        edits.retrace(self.shelf, self.encounter, self.latest.version, back=back)

    def type(self, line, side="Opposition"):
        found = newcomers.find(line, self.bench.setup.tried_gear()[0], self.bench.names)
        return self.do(edits.Add([entry.fields | {"side": side} for entry in found.entries]))

    def prepare(self, campaign="Saturday"):
        """Turn to a new encounter."""
        self.encounter = new_encounter(self.shelf, self.campaign(campaign).id if campaign else 0)
        return self

    @property
    def latest(self):
        return self.shelf.latest(self.encounter)

    @property
    def bench(self):
        return SetupEditor(self.shelf, self.encounter)

    @property
    def view(self):
        return setup_view(self.bench)

    @property
    def people(self):
        return {c.name: c for c in self.bench.fight().roster()}

    def who(self, *names):
        """What the page's cards call them."""
        cards = {person.sheet.name: person.who for side in self.view.sides for person in side.people}
        return [cards[name] for name in names]

    def weapons(self, name):
        fight = self.bench.fight()
        return fight.rules.card(fight, self.people[name]).weapons

    def campaign(self, name="Saturday"):
        return Campaign.named(self.shelf, name)

    def rule(self, number, *lines):
        session = Session(self.shelf, number)
        for line in lines:
            enter(session, line)
        return number

    def fought(self, *lines):
        return self.rule(self.bench.start(), *lines, "finish")

    def carry(self, number, name="Saturday", **keywords):
        campaign_fights.carry(self.shelf, self.campaign(name), number, **keywords)
