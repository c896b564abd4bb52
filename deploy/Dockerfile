# From the project's root: docker build -f deploy/Dockerfile -t rebut .
FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir /src && rm -r /src \
    && useradd --system --create-home --home-dir /data rebut

# The SQLite database and the embedding model's cache live in the user's home.
USER rebut
WORKDIR /data
VOLUME /data

ENV REBUT_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/healthz')"]
ENTRYPOINT ["rebut"]
CMD ["serve"]
