package httpserver

import (
	"net/http"
	"net/http/pprof"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics are what Prometheus reads of one server.
type Metrics struct {
	registry *prometheus.Registry
	requests *prometheus.HistogramVec
}

// NewMetrics starts with those of requests and of the process.
func NewMetrics() *Metrics {
	m := &Metrics{prometheus.NewRegistry(), prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "placar_request_seconds", Help: "How long requests took to answer, event streams aside.",
		Buckets: []float64{0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10},
	}, []string{"door", "status"})}
	m.registry.MustRegister(m.requests, collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// Gauge adds a figure that is read on demand.
func (m *Metrics) Gauge(name, help string, read func() float64) {
	m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "placar", Name: name, Help: help}, read))
}

func (m *Metrics) count(r *http.Request, w *answer, took time.Duration) {
	if m == nil || w.Header().Get("Content-Type") == "text/event-stream" {
		return
	}
	info, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	if info != "api" && info != "discord" && info != "stripe" {
		info = "site"
	}
	m.requests.WithLabelValues(info, strconv.Itoa(w.status)).Observe(took.Seconds())
}

// Handler serves /metrics, and Go's profiles under /debug/pprof/. It is for an address that the public cannot reach.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	return mux
}
