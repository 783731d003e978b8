package results

import (
	"fmt"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/web/request"
)

func sendPicture(v *request.Visit, thumbnail bool) error {
	r, err := receiptOf(v)
	if err != nil {
		return err
	}
	public := r.Status == result.Approved && !r.Board.Access.MembersOnly
	if v.Unchanged(fmt.Sprint("picture-", r.Picture), public) {
		return nil
	}
	file, err := v.App.Results.Picture(v.Context(), v.Actor, r.ID, thumbnail)
	if err != nil {
		return err
	}
	return v.Send(file.MediaType, file.Data)
}
