from hotsim.core.views import Card, Link
from hotsim.web.maps import lay_out


def test_a_second_way_in_stays_beside_what_it_leads_to():
    leaves = [f"leaf{n}" for n in range(9)]
    nodes = tuple(Card(id, id) for id in ("dock", "hub", "gate", "core", *leaves, "lobby"))
    links = (
        Link("dock", "hub"),
        Link("hub", "gate"),
        Link("gate", "core"),
        *(Link("core", id) for id in leaves),
    )

    def lefts(links):
        return {box.card.id: box.x for box in lay_out(nodes, links).boxes}

    assert lefts(links)["lobby"] > lefts(links)["leaf0"]
    joined = lefts((*links, Link("lobby", "hub")))
    assert joined["lobby"] == joined["dock"]
