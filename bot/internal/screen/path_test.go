package screen

import "testing"

func TestParsePath(t *testing.T) {
	if got, ok := ParsePath("/dig/42/C4"); !ok || got != (Path{Dig, 42, "C4"}) {
		t.Errorf("got %+v, %v", got, ok)
	}
	for _, id := range []string{"", "dig/42/C4", "x/dig/42/C4", "/dig/42", "/dig/42/C4/", "/dig/-1/", "/dig/042/", "/dig/99999999999999999999/"} {
		if got, ok := ParsePath(id); ok {
			t.Errorf("%q was read as %+v", id, got)
		}
	}
}

func FuzzCustomID(f *testing.F) {
	for _, seed := range []string{"/dig/42/C4", "/table/0/times.all.expert.no-guess.server.3", "/table/0/duels.all.mini.classic.global.-1", "////"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, id string) {
		path, ok := ParsePath(id)
		if ok && path.String() != id || !ok && path != (Path{}) {
			t.Fatalf("%q was read as %+v, %v", id, path, ok)
		}
		if query, ok := ParseQuery(path.Arg); ok {
			if again, _ := ParseQuery(query.String()); again != query || query.Page < 0 {
				t.Fatalf("%q was read as %+v, and then as %+v", path.Arg, query, again)
			}
		}
	})
}
