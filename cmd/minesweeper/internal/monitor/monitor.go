// Package monitor serves the bot's health and its Prometheus metrics.
package monitor

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Monitor gathers what a host watches. It is safe for concurrent use.
type Monitor struct {
	registry       *prometheus.Registry
	turns          *prometheus.CounterVec
	turnSeconds    *prometheus.HistogramVec
	lastBackup     prometheus.Gauge
	backupFailures prometheus.Counter
	fault          func() error
}

// New makes a monitor for a release, the database at a path, and a test of
// health, whose error /healthz shows.
func New(version, database string, fault func() error) *Monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGauge(prometheus.GaugeOpts{
		Name: "minesweeper_build_info", Help: "The release that is running.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "minesweeper_healthy", Help: "1 while every shard is connected and saves work."}, func() float64 {
		if fault() == nil {
			return 1
		}
		return 0
	})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "minesweeper_database_bytes", Help: "The size of the database file."}, func() float64 {
		info, err := os.Stat(database)
		if err != nil {
			return 0
		}
		return float64(info.Size())
	})
	return &Monitor{
		registry: registry,
		fault:    fault,
		turns: add.NewCounterVec(prometheus.CounterOpts{
			Name: "minesweeper_turns_total", Help: "Commands, presses and messages handled.",
		}, []string{"route", "outcome"}),
		turnSeconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "minesweeper_turn_duration_seconds", Help: "The time that a turn took. Discord allows 3 s for a first answer.",
			Buckets: []float64{.005, .025, .1, .25, .5, 1, 2, 3, 10},
		}, []string{"route"}),
		lastBackup: add.NewGauge(prometheus.GaugeOpts{
			Name: "minesweeper_last_backup_timestamp_seconds", Help: "When the newest backup was made; 0 for none.",
		}),
		backupFailures: add.NewCounter(prometheus.CounterOpts{Name: "minesweeper_backup_failures_total", Help: "Scheduled backups that failed, or whose copy failed its check."}),
	}
}

// Turn counts a turn. Routes and outcomes must come from small fixed sets.
func (m *Monitor) Turn(route, outcome string, took time.Duration) {
	m.turns.WithLabelValues(route, outcome).Inc()
	m.turnSeconds.WithLabelValues(route).Observe(took.Seconds())
}

// Backup notes the time of the newest backup, and whether a try has just failed.
func (m *Monitor) Backup(newest time.Time, failed bool) {
	m.lastBackup.Set(float64(max(newest.Unix(), 0)))
	if failed {
		m.backupFailures.Inc()
	}
}

// Serve answers /healthz and /metrics until ctx ends, and closes the listener.
func (m *Monitor) Serve(ctx context.Context, listener net.Listener) error {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", m.health)
	routes.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	server := &http.Server{Handler: routes, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve health and metrics: %w", err)
	}
	return nil
}

func (m *Monitor) health(w http.ResponseWriter, _ *http.Request) {
	if err := m.fault(); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}
