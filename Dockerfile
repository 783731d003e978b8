FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
COPY cmd cmd
COPY internal internal
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w" -o /placar ./cmd/placar && mkdir /data

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /placar /usr/local/bin/placar
COPY --from=build --chown=nonroot /data /data
WORKDIR /data
VOLUME /data
ENV PLACAR_ADDR=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["placar"]
CMD ["serve"]
