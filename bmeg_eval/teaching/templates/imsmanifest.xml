<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="{{ id }}_manifest">
  <metadata>
    {% if kind == "imsqti_xmlv1p2" %}
    <schema>IMS Content</schema><schemaversion>1.1.3</schemaversion>
    {% else %}
    <schema>QTIv2.1</schema><schemaversion>2.0</schemaversion>
    {% endif %}
  </metadata>
  <organizations/>
  <resources>
    {% for name in files %}
    <resource identifier="{{ name.removesuffix('.xml') }}" type="{{ kind }}" href="{{ name }}"><file href="{{ name }}"/></resource>
    {% endfor %}
  </resources>
</manifest>
