package cli

import (
	"fmt"

	"al.essio.dev/pkg/shellescape"

	"github.com/nacconverge/nacconverge/internal/starter"
)

type pinCommand struct {
	Archive string `arg:"" help:"A release archive for the runners, such as converge_1.0.0_linux_amd64.tar.gz."`
}

func (c *pinCommand) Run(a *app) error {
	release, err := starter.ReadRelease(c.Archive)
	if err != nil {
		return err
	}
	file, err := release.Pin()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, `Pinned converge %s in %s, with the SHA-256 %s.

Upload the archive before you push. Set GITLAB_URL to your GitLab's address, PROJECT_ID to the
project's number, and GITLAB_TOKEN to an access token with the scope api. Then run:
  curl --fail --header "PRIVATE-TOKEN: $GITLAB_TOKEN" --upload-file %s "$GITLAB_URL/api/v4/projects/$PROJECT_ID/%s"
`, release.Version, file, release.SHA256, shellescape.Quote(c.Archive), release.PackagePath())
	return err
}
