"""The rules of the game, each written once.

`fields` is the data. `turns` says whose turn it is and what each side sees, `hands` what a hand counts and who may
draw, and `judging` who wins. Every way of playing asks these.
"""
