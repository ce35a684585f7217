<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for group in groups %}
  <question type="category">
    <category><text>$course$/top/{{ title | replace("/", "-") }}/Lesson {{ group.lesson }}/{{ group.name | replace("/", "-") }}</text></category>
  </question>
  {% for v in group.variants %}
  <question type="{{ 'multichoice' if v.options else 'numerical' if v.blanks else 'cloze' }}">
    <name><text>{{ v.name }}</text></name>
    <questiontext format="html"><text>{{ v.text }}</text></questiontext>
    <generalfeedback format="html"><text>{{ v.working }}</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    {% if v.options %}
    <single>true</single>
    <shuffleanswers>{{ v.shuffle | lower }}</shuffleanswers>
    <answernumbering>ABCD</answernumbering>
    {% endif %}
    {% for answer in (v.numbers if v.blanks else v.options) %}
    <answer fraction="{{ 100 if answer.right else 0 }}" format="{{ 'plain_text' if v.blanks else 'html' }}">
      <text>{{ answer.text }}</text>
      <feedback format="html"><text>{{ answer.feedback }}</text></feedback>
      {% if v.blanks %}
      <tolerance>{{ answer.tolerance }}</tolerance>
      {% endif %}
    </answer>
    {% endfor %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>
