ARG GO_IMAGE=golang:1.26

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /out/sshtris . \
 && mkdir -p /out/volume/data

FROM scratch
COPY --from=build /out/sshtris /sshtris
# A new volume takes its owner from the directory in the image.
COPY --from=build --chown=65532:65532 /out/volume/ /
USER 65532:65532
ENV SSHTRIS_LISTEN=:23234 SSHTRIS_DATA=/data
VOLUME /data
EXPOSE 23234
ENTRYPOINT ["/sshtris"]
