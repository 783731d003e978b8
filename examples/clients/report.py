"""Reports a game and prints the standings. Generate the package placar first, as docs/games.md says."""

import os

import placar

configuration = placar.Configuration(host=os.environ["SITE"] + "/api/v1")
configuration.access_token = os.environ["KEY"]
client = placar.ApiClient(configuration)

report = placar.Report(
    external_id="match-2",
    metadata={"moves": 41},
    seats=[
        placar.ReportedSeat(external_id="76561197960287930", display_name="Ana", place=1),
        placar.ReportedSeat(external_id="76561197960287931", display_name="Bia", place=2),
    ],
)
placar.ResultsApi(client).report_result("club", "blitz", report)

for row in placar.StandingsApi(client).get_standings("club", "blitz").standings:
    print(row.position, row.name, round(row.value))
