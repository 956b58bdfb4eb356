package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestAResolverParsesAgainOnlyWhenAFileHasChanged(t *testing.T) {
	dir := t.TempDir()
	path, token := filepath.Join(dir, "config"), filepath.Join(dir, "token")
	write := func(path, text string) {
		t.Helper()
		before, statErr := os.Stat(path)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if statErr != nil {
			return
		}
		if err := os.Chtimes(path, before.ModTime(), before.ModTime()); err != nil {
			t.Fatal(err)
		}
	}
	const config = "---\n{current-context: c, contexts: [{name: c, context: {cluster: c, user: u}}]," +
		" clusters: [{name: c, cluster: {server: 'https://%s'}}], users: [{name: u, user: {tokenFile: token}}]}"
	resolver := NewResolver(Settings{ConfigPath: &path})
	expect := func(want string) Resolved {
		t.Helper()
		resolved, err := resolver.Resolve()
		if err != nil {
			t.Fatal(err)
		}
		if got := resolved.config.Host + " " + resolved.config.BearerToken; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		return resolved
	}

	if _, err := resolver.Resolve(); err == nil {
		t.Error("a missing kubeconfig was resolved")
	}
	write(token, "one")
	write(path, fmt.Sprintf(config, "a"))
	expect("https://a one")
	write(token, "two")
	first := expect("https://a two")
	if again := expect("https://a two"); again.config != first.config {
		t.Error("unchanged files were parsed again")
	}
	write(path, fmt.Sprintf(config, "b"))
	expect("https://b two")
	write(token, "six")
	expect("https://b six")

	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	if _, err := resolver.Resolve(); err == nil {
		t.Error("a deleted kubeconfig was resolved")
	}
}
