"""Players see only the nodes that they have found, and no watcher that they could not know of."""

from tests.sr4.runs import NYX, SPIDER, Run


def test_a_node_is_unknown_until_one_that_links_to_it_is_held():
    run = Run()
    assert not {"hub", "store"} & set(run.sees("nyx").lower().replace("'", " ").split())
    assert run.refused("nyx hack hub read", "nyx") == run.refused(
        "nyx hack xyz read", "nyx"
    ).replace("xyz", "hub")
    run.do("nyx hack camera read", 1, 0)
    assert run.card("hub", "nyx")
    assert "store" not in run.sees("nyx").lower()


def test_ratings_watchers_and_their_rolls_stay_behind_the_screen():
    quiet = Run()
    watched = Run(camera={"ice": True, "system": 5, "owner": "spider"}, defenders=[SPIDER])
    quiet.do("nyx hack camera read", 4, 0)
    watched.do("nyx hack camera read", 4, 2, 1, 9)
    assert watched.of().seen_by == {"spider"}
    assert quiet.told("nyx") == watched.told("nyx")
    assert quiet.card("camera", "nyx") == watched.card("camera", "nyx")
    assert "spider" not in watched.sees("nyx").lower()


def test_ice_that_saw_a_failed_hack_shows_itself_only_when_she_gets_in():
    run = Run(camera={"ice": True})
    run.do("nyx hack camera read", 0)
    run.do("end")
    assert "ICE" not in run.told("nyx") + run.sees("nyx")
    run.do("nyx hack camera read", 1, 0)
    assert "The ICE in Camera turns on Nyx!" in run.told("nyx")
    assert run.card("camera", "nyx").meters[0].limit is None


def test_a_defender_who_attacks_is_seen_but_his_sheet_and_his_post_are_not():
    run = Run(defenders=[SPIDER])
    run.do("nyx hack camera read", 1, 0, 4)
    run.do("end", "attack", 1, 1)
    assert "9d6" not in run.told("nyx")
    assert [fact.text for fact in run.card("spider", "nyx").facts] == ["In Camera"]


def test_signposts_mark_the_way_unless_the_scene_has_none():
    nodes = [
        {"id": "camera", "system": 2, "entry": True, "links": ["hub", "mail"]},
        {"id": "mail", "system": 2},
        {"id": "hub", "system": 2, "links": ["store"]},
        {"id": "store", "system": 2},
    ]
    run = Run(nodes=nodes).hold("camera")
    assert [fact.text for fact in run.card("hub", "nyx").facts] == ["The way leads through here"]
    assert not run.card("mail", "nyx").facts
    assert not Run(nodes=nodes, signposts=False).hold("camera").card("hub", "nyx").facts


def test_a_known_node_is_on_the_map_from_the_start():
    assert "Edit Store" in Run(store={"known": True}).sees("nyx")


def test_signposts_say_which_goal_and_whose_way_since_sensible_goes_by_both():
    nodes = [
        {"id": "hub", "system": 2, "entry": True, "links": ["mail", "store"]},
        {"id": "mail", "system": 2},
        {"id": "store", "system": 2},
    ]
    party = [NYX, NYX | {"id": "axle", "start": "mail"}]
    run = Run(nodes=nodes, party=party, goal=["read hub", "edit store", "search mail"])
    assert [fact.text for fact in run.card("hub", "nyx").facts] == [
        "This is a target",
        "The way to goal 2 leads through here",
        "The way to goal 3 leads through here for Nyx",
    ]
    assert "2. Edit a node not yet found" in run.sees("nyx")


def test_a_signpost_does_not_give_away_that_a_node_further_on_is_hidden():
    party = [NYX, {"id": "axle", "logic": 4}]
    plain, hidden = (Run(party=party, hub={"hidden": each}) for each in (False, True))
    assert plain.sees("axle") == hidden.sees("axle")


def test_a_defenders_card_does_not_name_a_node_that_has_been_hidden_again():
    run = Run(defenders=[SPIDER]).hold("camera")
    run.do("nyx hack hub read", 1, 0, 4)
    run.do("end", "attack", 0)
    run.do("gm set nyx access 0 on hub")
    run.do("gm hide hub")
    assert "hub" not in run.sees("nyx").lower()
