"""For whom a bot sits in, and for whom the table waits, by a clock that the test moves."""

import math

from chaguan.service.tables.presence import NOBODY_AWAY, Absences, Presence

MEI, WEN, KIT = PEOPLE = (0, 1, 2)
MINUTE = 60


class Evening:
    """Three friends' table, on a server that started at 0."""

    def __init__(self, stored=NOBODY_AWAY):
        self.now = 0
        self.presence = Presence(MINUTE, 0, stored, lambda: self.now)
        self.sockets = {}
        self.count()

    def count(self):
        """Those whom the table waits for, and those for whom a bot plays."""
        absences = self.presence.absences(PEOPLE)
        return set(absences.awaited), set(absences.stood_in)

    def wait(self, seconds):
        """The table looks only when it has been told that something may change."""
        until = self.now + seconds
        while (moment := self.presence.next_change(PEOPLE)) <= until:
            self.now = moment
            self.count()
        self.now = until
        return self.count()

    def call(self, seat):
        self.presence.see(seat)
        return self.count()

    def arrive(self, *seats, is_a_page=True):
        for seat in seats:
            if is_a_page:
                self.presence.leave_the_choice_to(seat, PEOPLE)
            self.call(seat)
            self.sockets[seat] = self.presence.socket(seat)
            self.sockets[seat].__enter__()
        return self.count()

    def leave(self, *seats):
        for seat in seats:
            self.sockets.pop(seat).__exit__(None, None, None)
        return self.count()


def after_all_have_left():
    evening = Evening()
    evening.arrive(*PEOPLE)
    evening.leave(*PEOPLE)
    assert evening.wait(3600) == ({MEI, WEN, KIT}, set())
    return evening


def test_a_bot_sits_in_for_somebody_who_leaves_while_others_stay():
    evening = Evening()
    evening.arrive(*PEOPLE)
    evening.leave(KIT)
    assert evening.wait(MINUTE - 1) == (set(), set())
    assert evening.wait(1) == (set(), {KIT})
    assert evening.arrive(KIT) == (set(), set())


def test_the_first_one_back_waits_for_as_long_as_they_like():
    evening = after_all_have_left()
    assert evening.arrive(MEI) == ({WEN, KIT}, set())
    assert evening.wait(3600) == ({WEN, KIT}, set())
    assert evening.presence.next_change(PEOPLE) == math.inf
    assert evening.arrive(WEN) == ({KIT}, set())
    evening.presence.go_on(PEOPLE)
    assert evening.count() == (set(), {KIT})


def test_a_reload_does_not_undo_the_choice_to_go_on():
    evening = after_all_have_left()
    evening.arrive(MEI)
    evening.presence.go_on(PEOPLE)
    evening.leave(MEI)
    assert evening.arrive(MEI) == (set(), {WEN, KIT})


def test_somebody_who_only_looks_in_has_nobodys_hand_played():
    evening = after_all_have_left()
    evening.arrive(MEI)
    evening.wait(5)
    evening.leave(MEI)
    assert not any(evening.wait(1)[1] for _ in range(3 * MINUTE))


def test_no_bot_plays_for_the_first_to_leave_if_the_rest_have_left_too():
    evening = Evening()
    evening.arrive(*PEOPLE)
    for seat in PEOPLE:
        evening.wait(20)
        evening.leave(seat)
    assert evening.wait(25) == ({MEI}, set())
    assert evening.arrive(KIT) == ({MEI}, set())
    assert evening.wait(3600) == ({MEI, WEN}, set())


def test_a_program_gives_the_others_time_and_then_goes_on_unasked():
    evening = after_all_have_left()
    evening.arrive(MEI, is_a_page=False)
    assert evening.wait(MINUTE - 1) == ({WEN, KIT}, set())
    assert evening.wait(1) == (set(), {WEN, KIT})

    evening = after_all_have_left()
    for _ in range(2):
        assert evening.call(MEI) == ({WEN, KIT}, set())
        evening.wait(MINUTE / 2)
    assert evening.call(MEI) == (set(), {WEN, KIT})


def test_a_program_is_not_kept_waiting_by_a_page_that_has_gone():
    evening = after_all_have_left()
    evening.arrive(MEI)
    evening.arrive(WEN, is_a_page=False)
    evening.leave(MEI)
    assert evening.wait(MINUTE) == (set(), {MEI, KIT})


def test_after_a_restart_only_those_who_were_there_are_given_time():
    evening = Evening(Absences(away=frozenset({KIT}), stood_in=frozenset({KIT})))
    assert evening.arrive(MEI) == (set(), {KIT})
    assert evening.wait(MINUTE) == ({WEN}, {KIT})
