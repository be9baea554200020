"""For whom a bot sits in, and for whom the table waits, by a clock that the test moves."""

import math

from chaguan.service.tables.presence import NOBODY_AWAY, Absences, Presence

MEI, WEN, KIT = PEOPLE = (0, 1, 2)
MINUTE = 60


class Friends:
    """Three friends' table, on a server that started at 0."""

    def __init__(self, stored=NOBODY_AWAY):
        self.now = 0
        self.presence = Presence(MINUTE, 0, stored, lambda: self.now)
        self.sockets = {}
        self.count()

    def count(self):
        """Return the seats that the table waits for, and those for whom a bot plays."""
        absences = self.presence.absences(PEOPLE)
        return set(absences.awaited), set(absences.stood_in)

    def wait(self, seconds):
        """Let time pass. As a table does, count only at the moments that `next_change` gives."""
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
    friends = Friends()
    friends.arrive(*PEOPLE)
    friends.leave(*PEOPLE)
    assert friends.wait(3600) == ({MEI, WEN, KIT}, set())
    return friends


def test_a_bot_sits_in_for_somebody_who_leaves_while_others_stay():
    friends = Friends()
    friends.arrive(*PEOPLE)
    friends.leave(KIT)
    assert friends.wait(MINUTE - 1) == (set(), set())
    assert friends.wait(1) == (set(), {KIT})
    assert friends.arrive(KIT) == (set(), set())


def test_the_first_one_back_waits_for_as_long_as_they_like():
    friends = after_all_have_left()
    assert friends.arrive(MEI) == ({WEN, KIT}, set())
    assert friends.wait(3600) == ({WEN, KIT}, set())
    assert friends.presence.next_change(PEOPLE) == math.inf
    assert friends.arrive(WEN) == ({KIT}, set())
    friends.presence.go_on(PEOPLE)
    assert friends.count() == (set(), {KIT})


def test_a_reload_does_not_undo_the_choice_to_go_on():
    friends = after_all_have_left()
    friends.arrive(MEI)
    friends.presence.go_on(PEOPLE)
    friends.leave(MEI)
    assert friends.arrive(MEI) == (set(), {WEN, KIT})


def test_somebody_who_only_looks_in_has_nobodys_hand_played():
    friends = after_all_have_left()
    friends.arrive(MEI)
    friends.wait(5)
    friends.leave(MEI)
    assert not any(friends.wait(1)[1] for _ in range(3 * MINUTE))


def test_no_bot_plays_for_the_first_to_leave_if_the_rest_have_left_too():
    friends = Friends()
    friends.arrive(*PEOPLE)
    for seat in PEOPLE:
        friends.wait(20)
        friends.leave(seat)
    assert friends.wait(25) == ({MEI}, set())
    assert friends.arrive(KIT) == ({MEI}, set())
    assert friends.wait(3600) == ({MEI, WEN}, set())


def test_a_program_gives_the_others_time_and_then_goes_on_unasked():
    friends = after_all_have_left()
    friends.arrive(MEI, is_a_page=False)
    assert friends.wait(MINUTE - 1) == ({WEN, KIT}, set())
    assert friends.wait(1) == (set(), {WEN, KIT})

    friends = after_all_have_left()
    for _ in range(2):
        assert friends.call(MEI) == ({WEN, KIT}, set())
        friends.wait(MINUTE / 2)
    assert friends.call(MEI) == (set(), {WEN, KIT})


def test_a_program_is_not_kept_waiting_by_a_page_that_has_gone():
    friends = after_all_have_left()
    friends.arrive(MEI)
    friends.arrive(WEN, is_a_page=False)
    friends.leave(MEI)
    assert friends.wait(MINUTE) == (set(), {MEI, KIT})


def test_after_a_restart_only_those_who_were_there_are_given_time():
    friends = Friends(Absences(away=frozenset({KIT}), stood_in=frozenset({KIT})))
    assert friends.arrive(MEI) == (set(), {KIT})
    assert friends.wait(MINUTE) == ({WEN}, {KIT})
