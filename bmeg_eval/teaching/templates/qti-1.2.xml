<?xml version="1.0" encoding="UTF-8"?>
{% macro material(text) %}<material><mattext texttype="text/html">{{ text }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ id }}" title="{{ title }}">
<qtimetadata>{{ field("cc_maxattempts", 1) }}</qtimetadata>
<section ident="root_section">
{% for group in groups %}
<section ident="{{ group.variants[0].id }}_group" title="{{ group.name }}">
  <selection_ordering><selection>
    <selection_number>1</selection_number>
    <selection_extension><points_per_item>1</points_per_item></selection_extension>
  </selection></selection_ordering>
  {% for v in group.variants %}
  <item ident="{{ v.id }}" title="{{ v.name }}">
    <itemmetadata><qtimetadata>
      {{ field("question_type", "multiple_choice_question" if v.options else "numerical_question") }}
      {{ field("points_possible", 1) }}
    </qtimetadata></itemmetadata>
    <presentation>
      {{ material("<div>" + v.text + "</div>") }}
      {% if v.options %}
      <response_lid ident="response1" rcardinality="Single"><render_choice shuffle="{{ 'Yes' if v.shuffle else 'No' }}">
        {% for option in v.options %}
        <response_label ident="{{ 1000 + loop.index }}">{{ material(option.text) }}</response_label>
        {% endfor %}
      </render_choice></response_lid>
      {% else %}
      <response_str ident="response1" rcardinality="Single">
        <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
      </response_str>
      {% endif %}
    </presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      {% for option in v.options %}
      <respcondition continue="Yes">
        <conditionvar><varequal respident="response1">{{ 1000 + loop.index }}</varequal></conditionvar>
        <displayfeedback feedbacktype="Response" linkrefid="{{ 1000 + loop.index }}_fb"/>
      </respcondition>
      {% endfor %}
      {% for answer in (v.numbers if v.blanks else v.options) %}
      {% if answer.right %}
      <respcondition continue="No">
        {% if v.options %}
        <conditionvar><varequal respident="response1">{{ 1000 + loop.index }}</varequal></conditionvar>
        {% else %}
        <conditionvar><or>
          <varequal respident="response1">{{ answer.text }}</varequal>
          <and><vargte respident="response1">{{ answer.low }}</vargte><varlte respident="response1">{{ answer.high }}</varlte></and>
        </or></conditionvar>
        {% endif %}
        <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
      {% endif %}
      {% endfor %}
      {% if v.working %}
      <respcondition continue="Yes">
        <conditionvar><other/></conditionvar>
        <displayfeedback feedbacktype="Response" linkrefid="general_incorrect_fb"/>
      </respcondition>
      {% endif %}
    </resprocessing>
    {% if v.working %}
    <itemfeedback ident="general_incorrect_fb"><flow_mat>{{ material(v.working) }}</flow_mat></itemfeedback>
    {% endif %}
    {% for option in v.options %}
    <itemfeedback ident="{{ 1000 + loop.index }}_fb"><flow_mat>{{ material(option.feedback) }}</flow_mat></itemfeedback>
    {% endfor %}
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
