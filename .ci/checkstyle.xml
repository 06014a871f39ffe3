<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout belongs to Spotless. These rules keep files small and names meaningful. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="400"/>
  </module>
  <module name="JavadocPackage">
    <property name="id" value="packageInfo"/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="packageInfo"/>
    <property name="files" value="[\\/]src[\\/]test[\\/]|[\\/]com[\\/]example[\\/]"/>
  </module>
  <module name="TreeWalker">
    <module name="TypeName">
      <property name="format" value="^(?!.*(Utils?|Helper|Manager|Impl)$)[A-Z][A-Za-z0-9]*$"/>
      <message key="name.invalidPattern" value="Name ''{0}'' for what it is: no Util, Helper, Manager or Impl."/>
    </module>
    <module name="MethodLength">
      <property name="max" value="60"/>
    </module>
    <!-- A table with a row for each API is one switch, so that the compiler finds a missing row. -->
    <module name="SuppressionXpathSingleFilter">
      <property name="checks" value="MethodLength"/>
      <property name="query" value="//METHOD_DEF[./SLIST/LITERAL_RETURN/EXPR/LITERAL_SWITCH/EXPR/IDENT[@text='api']]"/>
    </module>
    <module name="CyclomaticComplexity">
      <property name="max" value="15"/>
      <property name="switchBlockAsSingleDecisionPoint" value="true"/>
    </module>
    <module name="NestedIfDepth">
      <property name="max" value="2"/>
    </module>
    <module name="AvoidStarImport"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="ParameterName"/>
    <module name="RedundantImport"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="TodoComment">
      <property name="format" value="TODO|FIXME"/>
    </module>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="UpperEll"/>
  </module>
</module>
