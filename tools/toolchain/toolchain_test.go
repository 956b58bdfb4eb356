package toolchain

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func isolate(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "PATH"} {
		t.Setenv(name, t.TempDir())
	}
}

func TestOnlyAFinishedInstallationIsCached(t *testing.T) {
	isolate(t)
	attempts := 0
	tool := Tool{Name: "tool", Version: "1", conda: "tool", fallback: func(context.Context, Tool, string) error {
		if attempts++; attempts == 1 {
			return errors.New("interrupted")
		}
		return nil
	}}
	for i, wantErr := range []bool{true, false, false} {
		if _, err := tool.Path(t.Context()); (err != nil) != wantErr {
			t.Fatalf("Call %d gave %v", i+1, err)
		}
	}
	if attempts != 2 {
		t.Errorf("Installed %d times, want 2", attempts)
	}
}

func TestAToolOnlyOnCondaForgeAsksForMicromamba(t *testing.T) {
	isolate(t)
	if _, err := APIServer().Path(t.Context()); !errors.Is(err, ErrNeedsMicromamba) {
		t.Errorf("Got %v, want %v", err, ErrNeedsMicromamba)
	}
}

func TestADownloadIsKeptOnlyIfItMatchesItsChecksum(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".sha256") {
			fmt.Fprintf(w, "%x\n", sha256.Sum256([]byte("/whole")))
			return
		}
		fmt.Fprint(w, r.URL.Path)
	}))
	defer server.Close()
	for name, want := range map[string]bool{"whole": true, "cut": false} {
		path := filepath.Join(t.TempDir(), name)
		err := downloadVerified(t.Context(), server.URL+"/"+name, path)
		if _, statErr := os.Stat(path); (err == nil) != want || (statErr == nil) != want {
			t.Errorf("%s: the download gave %v, and the file %v", name, err, statErr)
		}
	}
}
