"""The main screens, as rows of text. Art is left out: it has tests of its own."""

from tests.door.setups import post_score, seed_rolling


def shows(caller, rows, top=0):
    assert "\n".join(caller.lines[top:]) == rows.removeprefix("\n")


def test_the_menu(board):
    rows = """
 ░▒▓       [D] Dice Rollers        ▓▒░   ░▒▓         [R] Rampcube          ▓▒░
    Roll two dice and shut the box          Catch the tiles and build Cubes

       ▐T▌ Today's challenge    ▐H▌ High scores          ▐?▌ How to play
       ▐P▌ Practice             ▐F▌ Hall of fame         ▐Y▌ Your record
       ▐N▌ News                 ▐W▌ Who is on            ▐O▌ Options

       Today's daily: Dice Rollers open, Rampcube open. Streak: 0 days.
                Press a key to choose  S sound is off  Q leave
 Tester                            Rampdoor                   Time left 60 min"""
    shows(board.at_menu(seconds=3600), rows, top=14)


def test_dice_rollers(board):
    rows = """
░▒▓ DICE ROLLERS                 Round 1 of 5                   Score 0     ▓▒░

 ▐ ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■ ▌
 ▐  ▄▄▄▄▄▄▄ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀  ▌
 ▐  ██▀  ██  ▄█▀█▄   ▄█▀█▄     ▄██   ██▀▀▀   ▄█▀█▄   ▀▀▀██   ▄█▀█▄   ▄█▀█▄   ▌
 ▐  █▄▄  ██     ██     ▄█▀   ▄█▀██   ██▄▄    ██▄▄      ▄█▀   ▀█▄█▀   ██ ██   ▌
 ▐  ███  ██   ▄█▀    ▄▄ ██   ██▄██      ██   ██ ██    ▄█▀    ██ ██    ▀▀██   ▌
 ▐  █▀▀  ▀█  ██▄▄▄   ▀█▄█▀      ██   ▀█▄█▀   ▀█▄█▀    ██     ▀█▄█▀   ▀█▄█▀   ▌
 ▐  ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀  ▌
 ▐ ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■  ■ ▌

  ▄████████████▄    ▄████████████▄    ┌─ The dice say ──┐ ┌─ Scorecard ──────┐
  ██  ██████  ██▒   ██  ██████  ██▒   │                 │ │ »1 ······      0 │
  ██████████████▒   ██████████████▒   │       █▀█       │ │  2 ······      - │
  ██████████████▒   ██████  ██████▒   │       ▀▀█       │ │  3 ······      - │
  ██████████████▒   ██████████████▒   │       ▀▀▀       │ │  4 ······      - │
  ██  ██████  ██▒   ██  ██████  ██▒   │     Roll 9      │ │  5 ······      - │
  ▀████████████▒    ▀████████████▒    │      1 = 1      │ │ ──────────────── │
 ▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄  │     8 to go     │ │  Total         0 │
 ░▒▓█████████████████████████████▓▒░  └─────────────────┘ └──────────────────┘

                    ░▒▓ Pick numbers that add up to 9. ▓▒░
    1-9 pick  Enter take  Space roll  E end round  C scores  ? help  Q quit
 Tester                            Rampdoor                   Time left 60 min"""
    shows(board.playing("dice", seed="pin").type(" 1").wait(500), rows)


def test_rampcube(board):
    rows = """
░▒▓                             R A M P C U B E                 Target 550  ▓▒░
┌──────────────┐ ·     ▄██ ░░ ░ ░░ ░ ░░ ░░ ░ ░░ ░ ░░ ██▄     · ┌─ Progress ───┐
│              │    · ▄█▓ ░░ ░░ ░ ░░ ░░ ░░ ██ ░ ░░ ░░ ▓█▄ ·    │              │
│     ▄█       │     ▄██ ░░ ░░ ░░ ░░ ░░ ░░ ░░ ░░ ░░ ░░ ██▄   · │    0 of 550  │
│      █       │ ·  ▄█▓ ░░ ░░ ░░░ ░░ ░░ ░░ ░░ ░░░ ░░ ░░ ▓█▄    │ ············ │
│     ▀▀▀      │   ▄██ ▒▒ ▒▒▒ ▒▒ ▄▄▒ ▒▒ ▒▒ ▒▒▒ ▒▒ ▒▒▒ ▒▒ ██▄   │              │
│    Level 1   │  ▄█▓ ▒▒▒ ▒▒ ▒▒▒ ▀▀ ▒▒▒ ▒▒▒ ▒▒ ▒▒▒ ▒▒ ▒▒▒ ▓█▄  │ Keep going   │
└──────────────┘ ▄██ ▒▒▒ ▒▒▒ ▒▒ ▒▒▒ ▒▒▒ ▒▒▒ ▒▒▒ ▒▒ ▒▒▒ ▒▒▒ ██▄ └──────────────┘
┌─ Total ──────┐ █▓  1   2   3   4   5   6   7   8   9   0  ▓█ ┌─ Cubes ──────┐
│ Score 0      │ ██        ▓▒▒▒▓                            ██ │              │
│              │ █▓                                         ▓█ │ ▓▀▓ Blue    0│
│ Bonus round  │ █▓    ·   ·   ·   ·   ·   ·   ·   ·   ·    ▓█ │              │
│ at 3000      │ █▓    ·   ·   ·   ·   ·   ·   ·   ·   ·    ▓█ │ ▀▀▀ Red     0│
└──────────────┘ █▒    ·   ·   ·   ·   ·   ·   ·   ·   ·    ▒█ │              │
┌─ Bonus ──────┐ █▒    ·   ·   ·   ·   ·   ·   ·   ·   ·    ▒█ │ ▀▀▀ Green   0│
│              │ █▒    ·   ·   ·   ·   ·   ·   ·   ·   ·    ▒█ │              │
│ Waiting    0 │ █▒    ·   ·   ·   ·   ·   ·   ·   ·   ·    ▒█ │ ▀▀▀ Purple  0│
│              │ █░    ·   ·   ·   ·   ·   ·   ·   ·   ·    ░█ │              │
│ 10 Cubes     │ █░    ·   ·   ·   ·   ·   ·   ·   ·   ·    ░█ │ ▀▀▀ Yellow  0│
│ earn 150     │ █░ ▓▀▓·▀▀▀·   ·╘═╛·   ·   ·   ·▀▀▀·▀▀▀·    ░█ │              │
│ ··········   │ █░ ▀▀▀·▀▀▀·   ·▀▀▀·   ·   ·   ·▀▀▀·▓▀▓·    ░█ │ In all      0│
└──────────────┘     1   2   3   4   5   6   7   8   9   0     └──────────────┘
 Arrows or 1-0 move  Down hurry  Space drop  P pause  C scores  ? help  Q quit
 Tester                            Rampdoor                   Time left 60 min"""
    shows(board.playing("rampcube", seed="pin").wait(18_000).type("3").wait(1000), rows)


def test_the_high_scores(board):
    post_score(board, "Rival", "rampcube", 4321)
    rows = """
░▒▓ Dice Rollers - All time                     Points  Cleared        Date ▓▒░
        Nobody yet. The top place is there for the taking.






░▒▓ Rampcube - All time                         Points    Level        Date ▓▒░
 »   1. Rival ···························· RIV    4321        1  2026-03-14







     Left Right Tab next table  Up Down pick  W watch  G race  Enter done
 Tester                            Rampdoor                   Time left 60 min"""
    shows(board.at_menu().type("h"), rows, top=5)


def test_game_over(board):
    post_score(board, "Rival", "dice", 1450)
    rows = """
   ┌─ Game over: Dice Rollers ────────────┐ ┌──────────────────────────────┐
   │                                      │ │                              │
   │                █▀█ █▀█               │ │                              │
   │                ▀▀█ █ █               │ │  Points in round 1       90  │
   │                ▀▀▀ ▀▀▀               │ │                              │
   │               Score 90               │ │                              │
   └──────────────────────────────────────┘ └──────────────────────────────┘
                        That is number 2 in the table!
           Your rank: 2. Your best: 90. Rival is 1360 points ahead.
░▒▓ Dice Rollers - All time                     Points  Cleared        Date ▓▒░
     1. Rival ····························        1450        1  2026-03-14
 »   2. Tester ···························          90        0  2026-03-14




      A play again  R review  Up Down pick  W watch  G race  Enter go on
 Tester                            Rampdoor                   Time left 60 min"""
    shows(board.playing("dice", seed=seed_rolling(9)).type(" 9\rqy"), rows, top=6)
