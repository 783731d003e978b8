package cli

import (
	"context"
	"math"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/httpserver"
)

// metricsOf adds the database's figures to those of the server.
func metricsOf(ctx context.Context, a *app.App) *httpserver.Metrics {
	m := httpserver.NewMetrics()
	m.Gauge("reads_under_way", "Reads of the database that are running or waiting.", func() float64 {
		reads, _ := a.DB.UnderWay()
		return float64(reads)
	})
	m.Gauge("writes_under_way", "Writes that are running or waiting.", func() float64 {
		_, writes := a.DB.UnderWay()
		return float64(writes)
	})
	m.Gauge("jobs_due", "Jobs whose time has come, on any server.", func() float64 {
		due, _, err := a.Backlog(ctx)
		return known(due, err)
	})
	m.Gauge("jobs_failing", "Those of them that have failed at least once.", func() float64 {
		_, failing, err := a.Backlog(ctx)
		return known(failing, err)
	})
	return m
}

func known(figure int, err error) float64 {
	if err != nil {
		return math.NaN()
	}
	return float64(figure)
}
