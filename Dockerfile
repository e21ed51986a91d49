# The tag is go.mod's version, since this image never fetches another toolchain.
ARG GO_IMAGE=golang:1.26.8

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# With no VERSION, the build is named after its commit. Only the refs of .git are
# here, and git reads them if an objects directory exists too.
ARG VERSION
RUN commit=$(mkdir -p .git/objects .git/refs && git rev-parse --verify --quiet HEAD || true) \
 && CGO_ENABLED=0 go build -trimpath -buildvcs=false -o /out/root/sshtris \
    -ldflags "-s -w -X main.version=${VERSION} -X github.com/sshtris/sshtris/internal/cli.commit=${commit}" .
# Some hosts, such as Fly.io, look the image's user up by these files.
RUN mkdir -p /out/root/etc /out/volume/data \
 && printf '%s\n' root:x:0:0::/:/sbin/nologin sshtris:x:65532:65532::/data:/sbin/nologin > /out/root/etc/passwd \
 && printf '%s\n' root:x:0: sshtris:x:65532: > /out/root/etc/group
# These let it verify a NATS server at a tls:// URL.
RUN cp --parents /etc/ssl/certs/ca-certificates.crt /out/root

FROM scratch
COPY --from=build /out/root/ /
# A new volume takes its owner from the directory in the image.
COPY --from=build --chown=65532:65532 /out/volume/ /
USER 65532:65532
ENV SSHTRIS_LISTEN=:23234 SSHTRIS_DATA=/data
VOLUME /data
EXPOSE 23234
# The start may have to migrate or restore a large database first.
HEALTHCHECK --interval=30s --timeout=5s --start-period=5m CMD ["/sshtris", "health"]
ENTRYPOINT ["/sshtris"]
