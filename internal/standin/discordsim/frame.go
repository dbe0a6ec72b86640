package discordsim

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"time"
)

// hostPath is where the page that plays Discord's client lives, beside the page that it frames.
const hostPath = "/.discord/"

var (
	//go:embed frame
	hostFiles embed.FS
	hostPage  = template.Must(template.ParseFS(hostFiles, "frame/host.html"))
)

// FrameOptions describe the client that shows an Activity.
type FrameOptions struct {
	// MobileVersion, such as "250.0", makes it a phone's app.
	MobileVersion string
	// Declines is a user who refuses to sign in.
	Declines bool
}

// Frame is Discord's client and proxy around one user's Activity.
//
// Both share an origin, since the official SDK hears only Discord's origins and
// its own. The server behind the proxy is told the origin that Discord would
// give the page, and must let https://discord.com frame it.
type Frame struct {
	sim      *Sim
	activity Activity
	options  FrameOptions
	id       string
	origin   string
	stop     context.CancelFunc

	// The rest is guarded by sim.mu.
	received []FrameMessage
	state    frameState
}

// OpenFrame maps the Activity's root to target, a folder on loopback, as the
// portal's URL mapping does. Point a browser at the frame's URL.
func (s *Sim) OpenFrame(activity Activity, target string, options FrameOptions) (*Frame, error) {
	mapping, err := url.Parse(target)
	if err != nil || mapping.Hostname() != "localhost" && !net.ParseIP(mapping.Hostname()).IsLoopback() {
		return nil, fmt.Errorf("%q is not an address on loopback", target)
	}
	if activity.Place == nil {
		return nil, errors.New("no Activity was launched")
	}
	if !s.enter() {
		return nil, errors.New("the stand-in is closed")
	}
	defer s.running.Done()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("open a frame: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	f := &Frame{sim: s, activity: activity, options: options, id: rand.Text(), origin: "http://" + listener.Addr().String(), stop: stop}
	transport := &http.Transport{DisableKeepAlives: true, DisableCompression: true}
	server := &http.Server{
		Handler: f.handler(mapping, transport), ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx }, // Its end also ends WebSockets.
	}
	s.running.Go(func() { _ = server.Serve(listener) }) // It returns only when closed.
	s.running.Go(func() {
		select {
		case <-ctx.Done():
		case <-s.closing:
		}
		stop()
		_ = server.Close() // Nothing is left to do about a listener that will not close.
	})
	return f, nil
}

// URL is that of the page that plays Discord's client.
func (f *Frame) URL() string { return f.origin + hostPath }

// Close shuts the frame, and its user leaves the instance.
func (f *Frame) Close() {
	f.stop()
	f.sim.Leave(f.activity)
}

// ActivityOrigin is the origin that Discord gives the application's page.
func (s *Sim) ActivityOrigin() string { return "https://" + s.bot.ID.String() + ".discordsays.com" }

// Query is what Discord adds to the framed page's address.
func (f *Frame) Query() url.Values {
	place := f.activity.Place
	query := url.Values{
		"frame_id": {f.id}, "instance_id": {f.activity.Instance}, "platform": {"desktop"},
		"channel_id": {place.ID.String()}, "location_id": {place.location().ID},
	}
	if place.GuildID != 0 {
		query.Set("guild_id", place.GuildID.String())
	}
	if f.options.MobileVersion != "" {
		query.Set("platform", "mobile")
		query.Set("mobile_app_version", f.options.MobileVersion)
	}
	return query
}

func (f *Frame) handler(mapping *url.URL, transport http.RoundTripper) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+hostPath+"{$}", func(w http.ResponseWriter, _ *http.Request) {
		_ = hostPage.Execute(w, "/?"+f.Query().Encode()) // It fails only if the browser has gone.
	})
	mux.HandleFunc("GET "+hostPath+"host.js", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, hostFiles, "frame/host.js")
	})
	mux.HandleFunc("POST "+hostPath+"message", func(w http.ResponseWriter, r *http.Request) {
		if message, err := io.ReadAll(io.LimitReader(r.Body, mostRequestBytes)); err == nil {
			writeJSON(w, http.StatusOK, mustJSON(f.Post(message)))
		}
	})
	proxy := &httputil.ReverseProxy{
		Transport: transport,
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(mapping)
			if r.In.Header.Get("Origin") == f.origin {
				r.Out.Header.Set("Origin", f.sim.ActivityOrigin())
			}
		},
		ModifyResponse: func(answer *http.Response) error {
			policies := answer.Header["Content-Security-Policy"]
			for i, policy := range policies {
				policies[i] = f.localPolicy(policy)
			}
			// Discord sandboxes its frame, so that alert and confirm, among others, do nothing.
			answer.Header.Add("Content-Security-Policy", "sandbox allow-scripts allow-same-origin allow-forms allow-pointer-lock")
			if answer.Header.Get("X-Frame-Options") != "" { // SAMEORIGIN would not let Discord in either.
				answer.Header.Set("X-Frame-Options", "DENY")
			}
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	mux.Handle("/", proxy)
	mux.Handle("/.proxy/", http.StripPrefix("/.proxy", proxy))
	return mux
}

// localPolicy makes a content policy allow on loopback just what it would allow inside Discord.
func (f *Frame) localPolicy(policy string) string {
	// Without "http", the origins also match their WebSocket forms.
	local := strings.NewReplacer(strings.TrimPrefix(f.sim.ActivityOrigin(), "http"), strings.TrimPrefix(f.origin, "http"))
	directives := strings.Split(policy, ";")
	for i, directive := range directives {
		switch words := strings.Fields(directive); {
		case len(words) == 0 || words[0] != "frame-ancestors":
			directives[i] = local.Replace(directive)
		case f.options.MobileVersion != "": // The phone app's frame is in a local file, which not even * matches.
			directives[i] = "frame-ancestors 'none'"
		case slices.Contains(words, "https://discord.com") || slices.Contains(words, "*"):
			directives[i] = "frame-ancestors 'self'"
		default:
			directives[i] = "frame-ancestors 'none'"
		}
	}
	return strings.Join(directives, ";")
}
