package setup

import (
	"strings"
	"testing"
)

func TestOnlyATerminalIsPromisedThatASecretWillNotShow(t *testing.T) {
	var out strings.Builder
	got, err := NewDialogue(strings.NewReader("secret\r\n"), &out).askSecret(t.Context(), "Paste it")
	if got != "secret" || err != nil || strings.Contains(out.String(), "will not show") || !strings.Contains(out.String(), "may show") {
		t.Errorf("got %q, %v, after %q", got, err, &out)
	}
}
