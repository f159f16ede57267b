# Built in the unpacked archive, whose server needs no libraries:
#   docker build --file deploy/Dockerfile --tag noughts .
FROM scratch
COPY noughts /noughts
USER 65534:65534
EXPOSE 8080/tcp 8080/udp
# It finds the server by the same variables, so set the address and the port with those.
HEALTHCHECK CMD ["/noughts", "--health-check"]
ENTRYPOINT ["/noughts"]
