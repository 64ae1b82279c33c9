"""Reading a sheet as people write them. It knows neither Discord nor the table.

`tokens` cuts text up and `ordering` puts each rating after its name. `entries` says what each run
of words is, and `sorting` makes a `Reading` of that. A JSON map goes through `maps` instead.
"""
