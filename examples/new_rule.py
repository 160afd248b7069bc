"""From a new rule to a table, a picture and a proof. Writes new_rule.png in the working directory."""

import truel

RULES = """
heaps x, y
move x - a, y
move x, y - a
move x - a, y - a  if a % 2 == 1
"""

table = truel.table(RULES, to=(30, 30), players=4)
print(table)
table.save("new_rule.png")

print(truel.compare("wythoff", RULES, to=(30, 30), players=4))

proof = truel.prove(RULES, players=4)
print(proof)
if proof.status != "proved":
    raise SystemExit("the pattern was not proved")
