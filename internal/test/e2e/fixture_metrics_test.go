package e2e

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
)

// get asks a home's or an edge's monitor for a page.
func get(monitor *http.Server, path string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	monitor.Handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response
}

// metricIn returns the value of a series as it is printed, or "" if there is none.
func metricIn(monitor *http.Server, series string) string {
	_, rest, _ := strings.Cut(get(monitor, "/metrics").Body.String(), "\nsshtris_"+series+" ")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}

// measure reads a series that the home must have, and adds what any edges have of it.
func (s *testServer) measure(series string) float64 {
	s.t.Helper()
	s.settle()
	sum, err := strconv.ParseFloat(metricIn(s.Monitor(), series), 64)
	if err != nil {
		s.t.Fatalf("the metric %s: %v", series, err)
	}
	if s.regions != nil {
		for _, e := range s.regions.edges {
			n, _ := strconv.ParseFloat(metricIn(e.Monitor(), series), 64) // Most are the home's alone.
			sum += n
		}
	}
	return sum
}

// metric is measure for a count.
func (s *testServer) metric(series string) int {
	s.t.Helper()
	return int(s.measure(series))
}
