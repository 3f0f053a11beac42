FROM python:3.12-slim AS build
RUN python -m venv /opt/amyrith
ENV PATH=/opt/amyrith/bin:$PATH
WORKDIR /source
COPY requirements.txt ./
RUN pip install --no-cache-dir --require-hashes --requirement requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY protocol protocol
COPY service service
COPY foundry_module foundry_module
RUN pip install --no-cache-dir --no-deps .

FROM python:3.12-slim
RUN useradd --uid 10001 --user-group amyrith && install -d -o amyrith -g amyrith -m 700 /data
COPY --from=build /opt/amyrith /opt/amyrith
ENV PATH=/opt/amyrith/bin:$PATH AMYRITH_HOST=0.0.0.0 AMYRITH_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8612
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import os, sys, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.environ.get('AMYRITH_PORT') or 8612), timeout=4); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["amyrith"]
CMD ["serve"]
