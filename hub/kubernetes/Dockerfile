# A student's server for Zero to JupyterHub. Build it on a folder that holds one wheel: see docs/hub.md.
FROM python:3.12-slim

# The major version must be the chart's own.
ARG JUPYTERHUB_VERSION
COPY *.whl /tmp/wheel/
RUN apt-get update && apt-get install -y --no-install-recommends tini && rm -rf /var/lib/apt/lists/* \
    && pip install --no-cache-dir /tmp/wheel/*.whl "jupyterhub==${JUPYTERHUB_VERSION:?}" \
    && useradd --uid 1000 --gid 100 --create-home jovyan

USER 1000
ENV HOME=/home/jovyan
WORKDIR /home/jovyan
ENTRYPOINT ["tini", "-g", "--"]
CMD ["python", "-P", "-m", "bmeg_eval.course.on_hub"]
