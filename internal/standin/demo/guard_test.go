package demo

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestGuard(t *testing.T) {
	guarded := guard("arcade.test", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	for _, test := range []struct {
		name, method, host, header, value string
		want                              int
	}{
		{"an IPv4 address", http.MethodGet, "127.0.0.1:8080", "", "", http.StatusOK},
		{"an IPv6 address", http.MethodGet, "[::1]:8080", "", "", http.StatusOK},
		{"localhost", http.MethodGet, "LocalHost", "", "", http.StatusOK},
		{"the name listened on", http.MethodGet, "arcade.test:8080", "", "", http.StatusOK},
		{"a link from another site", http.MethodGet, "localhost", "Sec-Fetch-Site", "cross-site", http.StatusOK},
		{"the page's own post", http.MethodPost, "localhost:8080", "Origin", "http://localhost:8080", http.StatusOK},
		{"a rebound name", http.MethodGet, "other.test:8080", "", "", http.StatusForbidden},
		{"a name that starts as localhost", http.MethodGet, "localhost.other.test", "", "", http.StatusForbidden},
		{"another site's post", http.MethodPost, "localhost:8080", "Sec-Fetch-Site", "cross-site", http.StatusForbidden},
		{"another port's post", http.MethodPost, "localhost:8080", "Origin", "http://localhost:9090", http.StatusForbidden},
	} {
		request, response := httptest.NewRequest(test.method, "/", nil), httptest.NewRecorder()
		request.Host = test.host
		request.Header.Set(test.header, test.value)
		guarded.ServeHTTP(response, request)
		if response.Code != test.want {
			t.Errorf("%s: status %d, want %d", test.name, response.Code, test.want)
		}
		if policy := response.Header().Get("Content-Security-Policy"); test.want == http.StatusOK && policy != contentPolicy {
			t.Errorf("%s: the content policy is %q", test.name, policy)
		}
	}
}
