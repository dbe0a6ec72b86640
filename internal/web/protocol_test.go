package web

import (
	"encoding/json"
	"net/url"
	"slices"
	"testing"
)

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		`{"do":"hello","link":"AQ"}`, `{"do":"hello","code":"c","instance":"i-1-gc-2-3"}`, `{"do":"hello","code":"c","instance":"../@me"}`,
		`{"do":"open","game":"18446744073709551615","cell":479,"stream":1,"seq":2}`, `{"do":"start","level":"expert"}`,
		`{"do":"hint","game":"1","confirmed":true}`, `{"do":"ping"} `, `null`, `[`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := decode(data)
		if err != nil {
			want(t, "a refused message", m, message{})
			return
		}
		_, isTap := tapActions[m.Do]
		want(t, "a handler", isTap || commandsByName[m.Do] != nil || m.Do == "hello" || m.Do == "ping", true)
		want(t, "a tap that could be played twice", isTap && (m.Stream == 0 || m.Seq == 0), false)
		if m.Code != "" {
			want(t, "the instance in a path", url.PathEscape(m.Instance), m.Instance)
		}
		want(t, "the message read back", must(decode(must(json.Marshal(m))(t)))(t), m)
	})
}

func TestOnlyCertainOddsAreNoneOrAll(t *testing.T) {
	if got := thousandths([]float64{0, 0.0001, 0.25, 0.9999, 1}); !slices.Equal(got, []int{0, 1, 250, 999, 1000}) {
		t.Errorf("got %v", got)
	}
}
