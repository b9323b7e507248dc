# Star-Edit as an HTTP server behind a proxy; see docs/http.md. No image has yet been built from this file.
FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package star-edit

FROM debian:bookworm-slim
RUN install --directory --owner 1000 --group 1000 /data/maps
COPY --from=build /source/target/release/star-edit /usr/local/bin/star-edit
USER 1000:1000
VOLUME /data/maps
# SC_TOKEN and SC_ALLOWED_HOSTS are given when the container starts.
ENV SC_MAPS_DIR=/data/maps SC_TRANSPORT=http SC_HOST=0.0.0.0 SC_PORT=8000
EXPOSE 8000
ENTRYPOINT ["star-edit"]
CMD ["serve"]
