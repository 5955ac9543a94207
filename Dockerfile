# Images with converge in them, for those who prefer one to an archive. The pipeline needs neither.
#   docker build -t converge .
#   docker build -t converge-policies --target policies .

FROM --platform=$BUILDPLATFORM golang:1.26-alpine AS build
ARG TARGETARCH
ARG VERSION=dev
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go run ./internal/release -version "$VERSION" -platforms "linux/$TARGETARCH" -out /dist \
 && mkdir /converge && tar -xzf /dist/*.tar.gz -C /converge

# For a job that builds policies written in Go.
FROM golang:1.26-alpine AS policies
COPY --from=build /converge /opt/converge
ENV PATH=/opt/converge:$PATH

# For jobs that hold credentials: no compiler. GitLab needs a shell and no entrypoint.
FROM alpine:3.22 AS job
COPY --from=build /converge /opt/converge
ENV PATH=/opt/converge:$PATH
RUN adduser -D converge
USER converge
