<?xml version="1.0" encoding="UTF-8"?>
{% set answers = v.numbers if v.blanks else v.options %}
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="{{ v.id }}" title="{{ v.name }}" adaptive="false" timeDependent="false">
  <responseDeclaration identifier="RESPONSE" cardinality="single" baseType="{{ 'float' if v.blanks else 'identifier' }}">
    <correctResponse><value>{% if v.blanks %}{{ answers[0].text }}{% else %}{% for option in answers %}{% if option.right %}answer_{{ loop.index }}{% endif %}{% endfor %}{% endif %}</value></correctResponse>
  </responseDeclaration>
  <outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"><defaultValue><value>0</value></defaultValue></outcomeDeclaration>
  <outcomeDeclaration identifier="FEEDBACK" cardinality="single" baseType="identifier"/>
  <itemBody>
    <div>{{ v.text | safe }}</div>
    {% if v.blanks %}
    <p><textEntryInteraction responseIdentifier="RESPONSE" expectedLength="12"/></p>
    {% else %}
    <choiceInteraction responseIdentifier="RESPONSE" maxChoices="1" shuffle="{{ v.shuffle | lower }}">
      {% for option in answers %}
      <simpleChoice identifier="answer_{{ loop.index }}">{{ option.text | safe }}</simpleChoice>
      {% endfor %}
    </choiceInteraction>
    {% endif %}
  </itemBody>
  <responseProcessing><responseCondition>
    {% for answer in answers %}
    {% set branch = "responseIf" if loop.first else "responseElseIf" %}
    <{{ branch }}>
      {% if v.blanks %}
      <and>
        <gte><variable identifier="RESPONSE"/><baseValue baseType="float">{{ answer.low }}</baseValue></gte>
        <lte><variable identifier="RESPONSE"/><baseValue baseType="float">{{ answer.high }}</baseValue></lte>
      </and>
      {% else %}
      <match><variable identifier="RESPONSE"/><baseValue baseType="identifier">answer_{{ loop.index }}</baseValue></match>
      {% endif %}
      <setOutcomeValue identifier="SCORE"><baseValue baseType="float">{{ 1 if answer.right else 0 }}</baseValue></setOutcomeValue>
      <setOutcomeValue identifier="FEEDBACK"><baseValue baseType="identifier">told_{{ loop.index }}</baseValue></setOutcomeValue>
    </{{ branch }}>
    {% endfor %}
  </responseCondition></responseProcessing>
  {% for answer in answers %}
  {% if answer.feedback %}
  <modalFeedback outcomeIdentifier="FEEDBACK" identifier="told_{{ loop.index }}" showHide="show">{{ answer.feedback | safe }}</modalFeedback>
  {% endif %}
  {% endfor %}
</assessmentItem>
