"""Step 2: comparing offers with the log. `planner.plan` does it, and writes nothing.

There are three rules of sameness:

- Things with the same id are the same. A deal's number is its id on a sheet, and a player's name
  is their id within a playtest.
- Playtests with the same name and date are the same.
- Responses that are identical rows are the same.
"""
